"""What every test may rely on, however the run was started."""

import signal

# A shell starts a background job with Ctrl-C ignored, and its children inherit that.
# The tests that press Ctrl-C would then wait for nothing.
signal.signal(signal.SIGINT, signal.default_int_handler)
