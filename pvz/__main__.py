"""The `pvz` command's first moments."""

import gc
import os


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a pool that nothing here uses
    # Modules last for good, so searching them for garbage as they load is a tenth of the start wasted.
    gc.disable()
    from pvz.game import cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
