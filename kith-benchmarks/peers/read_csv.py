"""Times pandas' read_csv alone, without its import. Usage: read_csv.py FILE"""

import resource
import sys

import pandas as pd

from common import best, report

seconds, table = best(lambda: pd.read_csv(sys.argv[1]), 0)
report("seconds", seconds)
report("peak", 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
report("sum", table.select_dtypes("number").sum().sum())
