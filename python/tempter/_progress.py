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
        if total:
            self.show(total if finished else done, total)
        else:  # there was nothing to count, which tqdm cannot draw as a full bar
            self._bar.bar_format = "{l_bar}{bar}| 0/0 [{elapsed}]"
            self.show(int(finished), 1)
        self._bar.close()
