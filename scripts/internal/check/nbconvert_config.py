# How prunelab check runs nbconvert. A failed run writes no notebook, so the
# hooks keep the cell that is running in a file, with its outputs once it ends.
import json
import os

c = get_config()


def record(cell, cell_index, execute_reply=None):
    with open(os.path.join(os.environ["PRUNELAB_SCRATCH"], "cells.jsonl"), "a") as journal:
        print(json.dumps({"index": cell_index, "ended": execute_reply is not None, "cell": cell}), file=journal)


c.ExecutePreprocessor.on_cell_execute = record
c.ExecutePreprocessor.on_cell_executed = record
c.ExecutePreprocessor.record_timing = False
c.ExecutePreprocessor.raise_on_iopub_timeout = True
c.ExecutePreprocessor.startup_timeout = 120
c.ExecutePreprocessor.shutdown_kernel = "immediate"
