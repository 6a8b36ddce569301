-- One row per span of a fact at the end of a path of --by, whose last step is $name, as `path_facts` takes it.
-- kind: table

select piped($name) as name, identity, attribute, link, target, lo, hi from fact_spans;
