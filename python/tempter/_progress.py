"""The bar behind `progress=True`."""


class Bar:
    def __init__(self, unit: str) -> None:
        try:
            from tqdm.auto import tqdm
        except ImportError:
            raise ImportError("progress=True needs tqdm: pip install tqdm") from None
        self._bar = tqdm(total=1, unit=unit)

    def show(self, done: int, total: int) -> None:
        if total and total != self._bar.total:
            self._bar.reset(total)
        self._bar.update(done - self._bar.n)

    def close(self, done: int, total: int, finished: bool) -> None:
        self.show(max(total, 1) if finished else done, max(total, 1))
        self._bar.close()
