-- Writes the ledger to $file, with $header as its metadata and $run_names as the names of its runs.

copy (
    select
        object, path_text(steps) as path, attribute, value, link, state, reason,
        windows, longest, support, ($run_names::varchar[])[run] as run, first_episode, last_episode,
        run as run_number, runs, recency, node, clues
    from numbered
    left join carried using (line)
    order by line
) to $file (format parquet, compression zstd, kv_metadata { epmill: $header }); -- noqa: PRS
