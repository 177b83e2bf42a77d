"""Pages on many machines: an executor for the coordinator, over a Dask cluster."""

from emubrowser.errors import require_extra

require_extra("distributed", "dask", "a Dask cluster")

from emubrowser.cluster.executor import ClusterExecutor  # noqa: E402

__all__ = ["ClusterExecutor"]
