-- One row per sampled interval of a link between doubtful nodes.
-- kind: table

select subject, target, lo, hi from doubtful_links
where not entrance;
