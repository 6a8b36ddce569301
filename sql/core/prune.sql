-- Takes from the prior history the WMEs, symbols and LTIs that `intervals` still uses.

create table wmes as
select * from prior_wmes
where wme in (select intervals.wme from intervals);

-- The engines expect `root` and `operator*` to be symbols 0 and 1.
create table symbols as
select * from prior_symbols
where
    symbol <= 1
    or symbol in (
        select attribute from wmes
        union all
        select value from wmes
        where value is not null
    );

create table ltis as
select * from prior_ltis
where node in (
    select child from wmes
    where wme < 0
);

create table deliberate as
select episode from prior_deliberate
where episode in (select episodes.episode from episodes);
