-- Writes a store's tables to the files $episodes, $symbols, $wmes, $intervals and $ltis.
-- Sorted numbers differ little from row to row, which version 2's delta encoding makes nearly free.

copy (
    select episode, episode in (select deliberate.episode from deliberate) as deliberate
    from episodes
    order by episode
) to $episodes (format parquet, compression zstd, parquet_version v2); -- noqa: PRS

copy (
    select
        symbol,
        type_name(string, integer) as type,
        string, integer, float
    from symbols
    order by type, symbol
) to $symbols (format parquet, compression zstd, parquet_version v2); -- noqa: PRS

copy (
    select wme, parent, attribute, value, child from wmes
    order by parent, attribute, wme
) to $wmes (format parquet, compression zstd, parquet_version v2); -- noqa: PRS

copy (
    select wme, first_episode, last_episode - first_episode + 1 as length, nullif(lti, 0) as lti
    from dated_intervals
    order by wme, first_episode
) to $intervals (format parquet, compression zstd, parquet_version v2); -- noqa: PRS

copy (
    select lti, node, name, promoted from ltis
    order by lti
) to $ltis (format parquet, compression zstd, parquet_version v2); -- noqa: PRS
