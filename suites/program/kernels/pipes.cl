#define ID ((int)get_global_id(0))

typedef struct { char small; int wide; short last; } record;

// Stores how many writes succeeded, and what the pipe then says of itself.
kernel void write_run(write_only pipe int to, global int *out, int first, int count) {
  int written = 0;
  for (int i = 0; i < count; i++) {
    const int value = first + i;
    written += write_pipe(to, &value) == 0;
  }
  out[0] = written;
  out[1] = get_pipe_num_packets(to);
  out[2] = get_pipe_max_packets(to);
}

// Stores the values, and after them how many reads succeeded.
kernel void read_run(read_only pipe int from, global int *out, int count) {
  int read = 0;
  for (int i = 0; i < count; i++) {
    int value;
    if (read_pipe(from, &value) == 0) out[read++] = value;
  }
  out[count] = read;
}

kernel void write_records(write_only pipe record to, int count) {
  for (int i = 0; i < count; i++) {
    const record value = {i, 1000 * i, 10 * i};
    write_pipe(to, &value);
  }
}

kernel void read_records(read_only pipe record from, global int *out, int count) {
  for (int i = 0; i < count; i++) {
    record value;
    if (read_pipe(from, &value) == 0) out[i] = value.small + value.wide + value.last;
  }
}

void count_value(global int *counts, int value) {
  if (value >= 0 && value < get_global_size(0)) atomic_inc(&counts[value]);
}

kernel void write_each(write_only pipe int to) {
  const int value = ID;
  write_pipe(to, &value);
}

kernel void read_each(read_only pipe int from, global int *counts) {
  int value;
  if (read_pipe(from, &value) == 0) count_value(counts, value);
}

// Every other work-item reserves two packets, and fills the second first. They must stay together and in order.
kernel void write_reserved(write_only pipe int to) {
  if (ID % 2) return;
  const reserve_id_t pair = reserve_write_pipe(to, 2);
  if (!is_valid_reserve_id(pair)) return;
  const int first = ID, second = ID + 1;
  write_pipe(to, pair, 1, &second);
  write_pipe(to, pair, 0, &first);
  commit_write_pipe(to, pair);
}

kernel void read_reserved(read_only pipe int from, global int *counts) {
  if (ID % 2) return;
  const reserve_id_t pair = reserve_read_pipe(from, 2);
  if (!is_valid_reserve_id(pair)) return;
  int first = -1, second = -1;
  read_pipe(from, pair, 1, &second);
  read_pipe(from, pair, 0, &first);
  commit_read_pipe(from, pair);
  if (second != first + 1) return;
  count_value(counts, first);
  count_value(counts, second);
}

kernel void write_by_group(write_only pipe int to) {
  const reserve_id_t run = work_group_reserve_write_pipe(to, get_local_size(0));
  if (!is_valid_reserve_id(run)) return;
  const int value = ID;
  write_pipe(to, run, get_local_id(0), &value);
  work_group_commit_write_pipe(to, run);
}

kernel void read_by_group(read_only pipe int from, global int *counts) {
  const reserve_id_t run = work_group_reserve_read_pipe(from, get_local_size(0));
  if (!is_valid_reserve_id(run)) return;
  int value = -1;
  read_pipe(from, run, get_local_id(0), &value);
  work_group_commit_read_pipe(from, run);
  if (value % get_local_size(0) == get_local_id(0)) count_value(counts, value);
}
