-- A set of exclusions to try is a number, with a bit for each, so that one pass serves them all.

create macro most_candidates() as 20;
create macro set_of(candidate) as 1::bigint << candidate;
create macro has(members, candidate) as (members >> candidate) & 1 = 1;

-- Three sets as one number, and one of them back, from 0.
create macro packed(one, two, three) as
(one::bigint & 1048575) | ((two::bigint & 1048575) << 20) | ((three::bigint & 1048575) << 40);
create macro unpacked(sets, place) as (sets >> (20 * place)) & 1048575;
