"""The JSON Lines loop that the adapters share."""

import json
import sys


def serve(operations, **limits):
    """Each operation maps a request to an answer, or to None for an option that it lacks."""
    operations = {"describe": lambda _: {"limits": limits}, **operations}
    for line in sys.stdin:
        request = json.loads(line)
        answer = operations[request["op"]](request) if request["op"] in operations else None
        print(json.dumps({"id": request["id"], **(answer or {"unsupported": True})}), flush=True)


def path_answer(score, a_start, b_start, steps, free_ends=()):
    """Most libraries show a free end as a gap. The protocol leaves it out of the alignment."""
    for end, gap in ("a-start", "I"), ("b-start", "D"):
        if end in free_ends and steps.startswith(gap):
            skipped, steps = len(steps) - len(steps.lstrip(gap)), steps.lstrip(gap)
            a_start, b_start = (skipped, 0) if gap == "I" else (0, skipped)
            break
    for end, gap in ("a-end", "I"), ("b-end", "D"):
        if end in free_ends and steps.endswith(gap):
            steps = steps.rstrip(gap)
            break
    cigar = "".join(f"1{step}" for step in steps)
    return {"score": score, "a_start": a_start, "b_start": b_start, "cigar": cigar}


def steps_of(columns):
    """From pairs of positions, in which -1 is a gap."""
    return "".join("D" if i < 0 else "I" if j < 0 else "M" for i, j in columns)
