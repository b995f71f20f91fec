"""The page of `zerosum serve` and the JSON API behind it. Needs the extra `web`."""
