-- body is large enough to be stored out of line, so an update that leaves it alone does not send it.
create function large_text() returns text language sql volatile
  as $$ select string_agg(md5(random()::text), '值') from generate_series(1, 100) $$;
create table plain (
  id bigint primary key, title text, qty int not null default 0, price numeric(12, 2), seen timestamptz, body text);
alter table plain alter body set storage external;
create table moving (like plain including all);
alter table moving replica identity full;
create sequence new_ids start 1000;
insert into plain select id, '初始 ' || id, id, id / 7.0, now(), large_text() from generate_series(1, 100) id;
insert into moving select * from plain;
