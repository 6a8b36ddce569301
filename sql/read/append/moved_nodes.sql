-- One row per node, with its new number. Each of $nodes becomes its partner in $same_as, and the others are numbered
-- from $first_free.
-- kind: table

with paired as (
    select unnest($nodes::integer[]) as node, unnest($same_as::integer[]) as partner
),

nodes as (
    select unnest([parent, child]) as node from wmes
    union
    select node from ltis
)

select node, coalesce(partner, node + $first_free)::integer as moved from nodes
left join paired using (node)
where node is not null;
