import pytest

from refalign.formats import mkdssp, read_proteins


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def notices():
    return []


@pytest.fixture
def read(save, notices):
    def read_text(content, name="p1.txt", **options):
        return read_proteins(save(name, content), notify=notices.append, **options)

    return read_text


@pytest.fixture
def without_mkdssp(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert not mkdssp.is_installed()
