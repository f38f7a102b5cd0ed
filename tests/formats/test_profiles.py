"""Alignments, PSSMs and hidden Markov models."""

import io
import math

import pytest

from refalign import InputError, Protein, read_proteins
from refalign.formats import a3m, pssm
from refalign.spec.alphabet import AMINO_ACIDS
from refalign.spec.gpssm import blosum62_pssm
from tests.formats import samples
from tests.formats.samples import NAMES, ROWS, SAMPLES, SCORES, SEQUENCE, SS3_ONLY, records


def test_a_query_keeps_its_insertions_and_loses_its_gaps(read):
    (protein,) = read(">q\nMk-VL\n>t\nAC-ggD\n", "x.a2m")
    assert protein.alignment == ["MKVL", "A--D"]


@pytest.mark.parametrize("name", ["x.a3m", "x.afa", "x.fa"])
@pytest.mark.parametrize("change", [str.lower, lambda row: row + "*"])
def test_lower_case_and_final_stops_in_every_row(name, change, read):
    assert read(records(NAMES, map(change, ROWS)), name)[0].alignment == ROWS


def test_rows_without_gaps_are_proteins_unless_named_an_alignment(read):
    content = ">a\nMKV\n>b\nMRV\n"
    assert len(read(content, "x.fa")) == 2
    assert read(content, "x.afa") == read(content, input_format="afa")
    assert read(content, "x.afa")[0].alignment == ["MKV", "MRV"]


def test_gapped_rows_are_an_alignment_and_the_user_is_told(read, notices):
    assert len(read(SAMPLES["p1.afa"].text, "x.fa")) == 1
    assert "--input-format fasta" in notices[0]
    assert len(read(SAMPLES["p1.afa"].text, "x.fa", input_format="fasta")) == 3


@pytest.mark.parametrize("name", ["x.a3m", "x.afa"])
def test_unaligned_sequences_are_not_an_alignment(name, read):
    with pytest.raises(InputError, match=r"line 3: b has 2 columns .* not aligned"):
        read(">a\nMKV\n>b\nWW\n", name)


def test_insertions_are_not_taken_for_three_letter_codes(read):
    assert read(">q\nMKVL\n>t\nMagKssVppLde\n", "x.a3m")[0].alignment == ["MKVL", "MKVL"]


def test_alignments_joined_by_nul(read):
    joined = ">101\nMKV\n>x\nM-V\n\0>101\nMKV\n>y\nLKV\n\0>102\nWW\n>z\nWaF\n\0"
    assert [(p.id, p.alignment) for p in read(joined, "x.a3m")] == [
        ("101", ["MKV", "M-V", "MKV", "LKV"]),
        ("102", ["WW", "WF"]),
    ]


def test_clustal_names_may_be_cut_to_the_same_start_or_be_numbers(read):
    content = "CLUSTAL\n\nsame MK 2\nsame M- 1\n7 LK 2\n\nsame V\nsame I\n7 -\n"
    assert read(content)[0].alignment == ["MKV", "M-I", "LK-"]


@pytest.mark.parametrize("name", ["p1.sto", "p1.aln", "p1.hmm", "p1.hhm", "p1.pssm", "p1.ss2"])
def test_many_in_a_file(name, read):
    assert read(SAMPLES[name].text * 3) == read(SAMPLES[name].text) * 3


@pytest.mark.parametrize(
    "change",
    [
        str.lower,
        lambda text: "\n".join(",".join(line.split()) for line in text.split("\n")),
        lambda text: "\n".join("\t".join(line.split()) for line in text.split("\n")),
        lambda text: "\n".join(line[:89] for line in text.split("\n")[2:-3]),
    ],
)
def test_pssms_as_saved(change, read):
    assert read(change(samples.pssm(4))) == [Protein("p1", SEQUENCE, pssm=SCORES)]


def test_a_pssm_cut_between_lines_or_missing_one_is_refused(read):
    lines = samples.pssm(4).splitlines(keepends=True)
    with pytest.raises(InputError, match=r"line 10: .*truncated"):
        read("".join(lines[:10]))
    with pytest.raises(InputError, match="line 6: expected position 3, not 4"):
        read("".join(lines[:5] + lines[6:]))


def test_emissions_become_half_bits(read):
    tryptophan = read(samples.hmmer3())[0].pssm[SEQUENCE.index("W")]
    assert tryptophan[AMINO_ACIDS.index("W")] == round(math.log(0.62 / 0.0133) / 0.3176) == 12
    assert tryptophan[AMINO_ACIDS.index("L")] == round(math.log(0.02 / 0.0902) / 0.3176) == -5


def test_the_hhm_of_one_sequence_scores_like_blosum62(read):
    pairs = zip(read(samples.hhm())[0].pssm, blosum62_pssm(SEQUENCE))
    assert max(abs(x - y) for ours, blosum in pairs for x, y in zip(ours, blosum)) == 1


def test_a_model_of_dna_is_refused(read):
    with pytest.raises(InputError, match="model of DNA"):
        read(samples.hmmer3().replace("amino", "DNA"))


def test_written_files_read_back(read):
    aligned = Protein("p1", SEQUENCE, "a protein", SS3_ONLY, SS3_ONLY, alignment=ROWS)
    for writer, protein in (a3m, aligned), (pssm, Protein("p1", SEQUENCE, pssm=SCORES)):
        file = io.StringIO()
        writer.write(protein, file)
        assert read(file.getvalue()) == [protein]


def test_one_alignment_in_two_formats(shared):
    names = "a3m/d1nz0a_wrapped_ss.a3m", "a2m/d1nz0a_reformat.a2m"
    first, second = (read_proteins(shared / "formats" / name)[0] for name in names)
    assert first[3:] == second[3:]
