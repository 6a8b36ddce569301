-- The prior's episodes, numbered by their positions. Returns a hash of their old numbers.

create view raw_spans as select 1 as first_episode, max(hi) as last_episode from prior_spans;

select sum(md5_number_lower(first_episode || '-' || last_episode))::varchar as digest from prior_spans;
