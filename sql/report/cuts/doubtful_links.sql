-- One row per candidate and sampled interval of a link that it leaves, to a doubtful node. Its vertices pair the
-- candidate with a node, so that one walk serves all candidates. A link from a node that is whole is an `entrance`.
-- kind: table

select
    pair(candidate, parent) as subject, pair(candidate, child) as target, lo, hi,
    not has(slot_fates.doubtful, candidate) as entrance
from sampled_intervals
inner join slot_fates using (parent, attribute)
inner join node_fates on child = node
cross join candidates
where has(slot_fates.kept & node_fates.doubtful, candidate);
