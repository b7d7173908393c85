from tests.report.fixtures import analysis, records

__all__ = ["analysis", "records"]
