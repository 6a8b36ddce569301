-- One row per prior interval that touches a kept episode, cut to the kept episodes.

create temp view pieces as select wme, lo, hi, lti from clipped('prior_dated_intervals');
