-- One row per span in which an original link leads to a node that is now out of reach, as an arc from child to parent.
-- `since` and `until` are the ends of the link's interval.
-- kind: table

with links as not materialized (
    select wme, lti, child as subject, parent as target, lo, hi, lo as since, hi as until
    from intervals
    inner join wmes using (wme)
    where wme < 0
)

select wme, lti, subject, target, lo, hi, since, until from intersected('links', 'absence');
