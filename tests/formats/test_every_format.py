"""What must hold for a file of any format."""

import gzip
import random

import pytest

from refalign import InputError
from refalign.formats import FORMATS, read_file
from tests.formats.samples import SAMPLES, SEQUENCE

pytestmark = pytest.mark.usefixtures("without_mkdssp")

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "no last line end": lambda text: text.rstrip("\n"),
    "blank lines around": lambda text: f"\n\n{text}\n \n",
    "double spaced": lambda text: text.replace("\n", "\r\r\n"),
    "trailing blanks": lambda text: text.replace("\n", "  \n"),
    "trimmed": lambda text: "".join(line.rstrip() + "\n" for line in text.splitlines()),
    "comment first": lambda text: "# made on Monday\n" + text,
    "comment last": lambda text: text + "# the end\n",
    "nul": lambda text: text + "\0",
    "gzip": lambda text: gzip.compress(text.encode()),
}


def test_each_format_has_a_sample():
    assert {sample.format for sample in SAMPLES.values()} == set(FORMATS) - {"pdb"}


@pytest.mark.parametrize("name", SAMPLES)
def test_is_recognised_and_read(name, save):
    sample = SAMPLES[name]
    file = read_file(save(name, sample.text))
    (protein,) = file.proteins
    assert file.format == sample.format
    assert (protein.id, protein.sequence) == ("p1", "" if file.format == "scratch" else SEQUENCE)
    for track in "observed", "predicted", "pssm", "alignment":
        expected = sample.tracks.get(track)
        assert len(protein.pssm) == 24 if expected is ... else getattr(protein, track) == expected


@pytest.mark.parametrize("name", [name for name in SAMPLES if SAMPLES[name].format != "scratch"])
def test_needs_no_suffix(name, save):
    text = SAMPLES[name].text
    assert read_file(save("p1", text)).proteins == read_file(save(name, text)).proteins


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_way_of_saving_changes_nothing(way, save):
    for name, sample in SAMPLES.items():
        clean = read_file(save(name, sample.text)).proteins
        assert read_file(save(name, SAVED_AS[way](sample.text))).proteins == clean, name


@pytest.mark.parametrize("input_format", [None, *FORMATS])
def test_an_empty_file_is_refused(input_format, read):
    with pytest.raises(InputError, match=r"p1\.txt: the file is empty"):
        read(" \n", input_format=input_format)


@pytest.mark.parametrize(
    "name", sorted(SAMPLES.keys() - {"p1.fasta", "p1.ss", "p1.acc", "p1.acc20"})
)
def test_truncation_is_refused_with_its_line(name, save):
    text = SAMPLES[name].text
    cut = {"p1.fas": 45, "p1.horiz": -35, "p1.txt": 45}.get(name, -12)
    cut = {"p1.pssm": -100, "p1.mat": -100, "p1.dssp": -40, "p1.cif": -5}.get(name, cut)
    with pytest.raises(InputError) as refusal:
        read_file(save(name, text[:cut]))
    assert refusal.value.source.endswith(name)
    assert refusal.value.line


def damaged(data, generator):
    start = generator.randrange(len(data))
    end = start + generator.choice([0, 1, 1, 3, 40, len(data)])
    debris = [
        b"",
        b"",
        b"\n",
        b" ",
        b"\t",
        b">",
        b"-",
        b"*",
        b"#",
        b'"',
        b"\0",
        b"\xff",
        b"9",
        b".",
    ]
    debris += [b"nan", b"1e999", "²ßİ".encode(), b"//\n", b"loop_\n", data[start:end] * 2]
    return data[:start] + generator.choice(debris) + data[end:] or b" "


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_sound_proteins_or_an_input_error(name, save):
    generator = random.Random(name)
    for _ in range(120):
        data = SAMPLES[name].text.encode()
        if generator.random() < 0.05:
            data = gzip.compress(data, mtime=0)
        for _ in range(generator.randint(1, 3)):
            data = damaged(data, generator)
        forced = generator.choice([None, SAMPLES[name].format, generator.choice(list(FORMATS))])
        try:
            proteins = read_file(save(name, data), forced).proteins
        except InputError as error:
            assert error.source.endswith(name)
            continue
        for protein in proteins:
            tracks = [*(protein.observed or ()), *(protein.predicted or ())]
            tracks += [protein.sequence, protein.pssm, *(protein.alignment or ())]
            assert len({len(track) for track in tracks if track}) == 1, data
            for letters in protein.sequence, *(protein.alignment or ()):
                assert not letters.strip("ABCDEFGHIJKLMNOPQRSTUVWXYZ*-"), data
            assert protein.id and "-" not in protein.sequence, data
