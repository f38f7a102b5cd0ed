"""What ``assets/cull.js`` draws: every record's fate, and the clusters of similar records."""

from __future__ import annotations

import io
from collections.abc import Iterator

from ..datasets.cull import Culled, Removal
from ..formats import fasta
from .page import page_lines
from .records import protein_record
from .text import from_log


def cull_page(culled: Culled) -> Iterator[str]:
    """The page holds the kept records too, so that no second run is needed to get them."""
    proteins = [*culled.kept, *(removal.protein for removal in culled.removed)]
    # Records are told apart by identity: two may be equal in name and sequence.
    numbers = {id(protein): number for number, protein in reversed([*enumerate(proteins)])}
    records = [protein_record(protein) for protein in proteins]
    clusters = [[numbers[id(protein)] for protein in cluster] for cluster in culled.clusters]
    homes = {number: cluster for cluster in clusters for number in cluster}
    for number, removal in enumerate(culled.removed, len(culled.kept)):
        records[number].update(reason=removal.reason, evidence=_evidence(removal))
        if removal.partner:
            records[number]["partner"] = removal.partner.id
        if removal.evidence and removal.detail != "reference":
            partner = records[number]["keeper"] = numbers[id(removal.partner)]
            if partner not in homes:
                homes[partner] = [partner]
                clusters.append(homes[partner])
            if number not in homes:  # a copy, which the comparison never saw
                homes[partner].append(number)
    kept = io.StringIO()
    fasta.write(culled.kept, kept)
    clusters.sort(key=len, reverse=True)
    summary = {"records": records, "clusters": clusters, "chance": f"{culled.by_chance:.3g}"}
    return page_lines("cull", [("culled", summary), ("fasta", kept.getvalue())])


def _evidence(removal: Removal) -> str:
    evidence, facts = removal.evidence, [removal.detail]
    if evidence and evidence.sd:
        facts.append(f"SD {evidence.sd.sd:.1f}")
    elif evidence and evidence.log_evalue is not None:
        facts.append(f"E = {from_log(evidence.log_evalue)}")
    elif evidence:
        facts.append("same sequence")
    return ", ".join(filter(None, facts))
