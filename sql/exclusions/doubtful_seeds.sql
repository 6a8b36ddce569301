-- One row per sampled interval in which a node that is whole links to a doubtful one.
-- kind: view

select target as subject, lo, hi from doubtful_links
where entrance;
