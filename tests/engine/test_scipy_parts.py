import threading
import time

from docinspect.engine import scipy_parts


def test_no_two_parts_load_at_once(monkeypatch):
    loading, company = set(), []

    def load(name):
        loading.add(name)
        time.sleep(0.02)
        company.append(len(loading))
        loading.remove(name)

    monkeypatch.setattr(scipy_parts, "import_module", load)
    uncached = scipy_parts.scipy_part.__wrapped__
    threads = [threading.Thread(target=uncached, args=[name]) for name in ("linalg", "special")]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert company == [1, 1]
