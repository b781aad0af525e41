"""One file per variant: what it counts, and the formula that turns counts into factors."""
