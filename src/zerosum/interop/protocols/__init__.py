"""The text protocols of `zerosum engine`. A server's `answer(line)` returns what to print."""
