"""Pages in other processes: one coordinator, over an executor that supervises workers."""
