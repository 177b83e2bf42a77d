"""QuickJS, and the binder that shows host objects to it."""
