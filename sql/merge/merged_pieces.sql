-- One row per piece of an interval of two interleaved histories. An interval speaks only for the episodes of its own
-- side. Where both sides claim a stretch it is solid, however finely they interleave, so only what one side alone
-- claims is cut up, and no more pieces are made than the result has.
-- kind: view

select wme, lo, hi, lti from claimed_stretches
where subject = 3
union all
select wme, lo, hi, lti from intersected('claimed_stretches', 'side_spans');
