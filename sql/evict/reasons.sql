-- One row per keep rule and span of positions that it keeps. The last episode always stays.

create temp table reasons as
select 'the last episode' as rule, max(hi) as lo, max(hi) as hi from prior_spans;
