-- One row per dated interval that touches an episode of the clock, cut to those episodes, in positions.
-- kind: view

select wme, lo, hi, lti from clipped('dated_intervals');
