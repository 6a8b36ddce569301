-- One row per LTI, as JSoar names them. It has one LTI to a node and one node to an LTI, so a numbered LTI is kept
-- only in the first such pairing.
-- kind: view

with numbered as (
    select node, 'L' || lti as name, episode_of(since, 'episodes') as promoted
    from node_marks
    where lti != 0 and lti not in (select ltis.lti from ltis) and node not in (select ltis.node from ltis)
    qualify
        row_number() over (partition by node order by since, lti) = 1
        and row_number() over (partition by lti order by since, node) = 1
)

select node as n_id, ascii(name) as soar_letter, name[2:]::bigint as soar_number, promoted as promotion_episode_id
from (
    select node, name, promoted from ltis
    union all
    select * from numbered
)
order by n_id;
