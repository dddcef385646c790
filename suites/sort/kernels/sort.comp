<% template "prelude" %>
BUFFER(2, uint, sizes);
layout(push_constant) uniform Scalars { uint segments, stride, length; uvec2 mask_words; };
layout(constant_id = 3) const uint key_bytes = 8;
layout(constant_id = 4) const uint value_bytes = 8;
layout(constant_id = 5) const uint count_bytes = 8;
<%- range . %>

#pragma kernel <% .Name %>
<%- with .Size %>
#pragma subgroup_size <% . %>
<%- end %>
<%- if .Float %>
#pragma float_controls special_values denormals
<%- end %>
#define K <% .Key %>
#define B <% if eq .KeyBytes 8 %>uint64_t<% else %>uint<% end %>
#define MASK <% if eq .KeyBytes 8 %>packUint2x32(mask_words)<% else %>mask_words.x<% end %>
BUFFER(0, K, keys);
shared K near_keys[key_bytes / <% .KeyBytes %>];
<%- if .Pairs %>
#define V <% .Value %>
#define WITH_VALUES(statement) statement
BUFFER(1, V, values);
shared V near_values[value_bytes / <% .ValueBytes %>];
<%- else %>
#define WITH_VALUES(statement)
<%- end %>
B bits_of(K key) {
  return B(<% if not .Float %><% .Bits %><% else if eq .KeyBytes 2 %>float16BitsToUint16<% else if eq .KeyBytes 4 %>floatBitsToUint<% else %>doubleBitsToUint64<% end %>(key));
}
<%- if .Radix %>
shared uint counts[count_bytes / 4];
const uint digits = 1 << <% .Digit %>;
// A digit of the key as an unsigned number that ascends in the order of the sort, with the bits outside the mask cleared.
uint digit_of(K key, uint shift) {
  const B top = B(1) << (8 * <% .KeyBytes %> - 1);
  B bits = bits_of(key);
  <%- if .Float %>
  bits = bits > top ? ~bits : bits | top; // Zeros of both signs tie.
  <%- else if .Signed %>
  bits ^= top;
  <%- end %>
  return uint((<% if eq .Direction "descending" %>~<% end %>bits & MASK) >> shift) % digits;
}
<%- else %>
bool before(K a, K b) {
  <%- if eq .Direction "custom" %>
  return (bits_of(a) & MASK) < (bits_of(b) & MASK);
  <%- else %>
  return a <% if eq .Direction "ascending" %><<% else %>><% end %> b;
  <%- end %>
}
<%- end %>

void main() {
<%- if .Size %>
  const uint lane = gl_SubgroupInvocationID, lanes = gl_SubgroupSize, segment = gl_WorkGroupID.x * gl_NumSubgroups + gl_SubgroupID;
<%- else %>
  const uint lane = gl_LocalInvocationIndex, lanes = GROUP_ITEMS, segment = gl_WorkGroupID.x;
<%- end %>
  if (lane == 0 && segment < segments) sizes[segment] = lanes;
  const uint start = min(segment, segments - 1) * stride;
<%- if .Size %>
  K key = lane < length ? keys[start + lane] : K(0);
  WITH_VALUES(V value = lane < length ? values[start + lane] : V(0);)
  <%- if .Radix %><% template "shader split" . %><% else %><% template "shader shuffle" . %><% end %>
  if (lane < length) { keys[start + lane] = key; WITH_VALUES(values[start + lane] = value;) }
<%- else %>
  for (uint i = lane; i < length; i += lanes) { near_keys[i] = keys[start + i]; WITH_VALUES(near_values[i] = values[start + i];) }
  barrier();
  uint from = 0;
  <%- if .Radix %><% template "shader counting" . %><% else %><% template "shader bitonic" . %><% end %>
  for (uint i = lane; i < length; i += lanes) { keys[start + i] = near_keys[from + i]; WITH_VALUES(values[start + i] = near_values[from + i];) }
<%- end %>
}
<%- end %>

<%- /* The same algorithms as in networks.cl and radix.cl, which describe them. */%>
<%- define "shader bitonic" %>
  for (uint block = 2; block / 2 < length; block *= 2) {
    for (uint gap = block / 2; gap > 0; gap /= 2) {
      const uint flip = gap == block / 2 ? block - 1 : gap;
      for (uint i = lane; i < length; i += lanes) {
        const uint other = i ^ flip;
        if (other > i && other < length && before(near_keys[other], near_keys[i])) {
          const K key = near_keys[i];
          near_keys[i] = near_keys[other], near_keys[other] = key;
          WITH_VALUES(const V value = near_values[i]; near_values[i] = near_values[other]; near_values[other] = value;)
        }
      }
      /* site: step barrier */ barrier(); /* end */
    }
  }
<%- end %>

<%- define "shader shuffle" %>
  for (uint block = 2; block <= <% .Size %>; block *= 2) {
    for (uint gap = block / 2; gap > 0; gap /= 2) {
      const uint flip = gap == block / 2 ? block - 1 : gap, other = lane ^ flip;
      const K other_key = subgroupShuffleXor(key, flip);
      WITH_VALUES(const V other_value = subgroupShuffle(value, other);)
      const bool crossed = other > lane ? before(other_key, key) : before(key, other_key);
      if (crossed && max(lane, other) < length) { key = other_key; WITH_VALUES(value = other_value;) }
    }
  }
<%- end %>

<%- define "shader counting" %>
  const uint run = (length + lanes - 1) / lanes, first = min(lane * run, length), end = min(first + run, length), sums = digits * lanes;
  for (uint shift = 0; shift < 8 * <% .KeyBytes %>; shift += <% .Digit %>) {
    for (uint digit = 0; digit < digits; digit++) counts[digit * lanes + lane] = 0;
    for (uint i = first; i < end; i++) counts[digit_of(near_keys[from + i], shift) * lanes + lane]++;
    barrier();
    uint own = 0;
    for (uint i = 0; i < digits; i++) own += counts[lane * digits + i];
    uint sum = own;
    for (uint gap = 1; gap < lanes; gap *= 2) {
      counts[sums + lane] = sum;
      barrier();
      if (lane >= gap) sum += counts[sums + lane - gap];
      barrier();
    }
    sum -= own;
    for (uint i = 0; i < digits; i++) {
      const uint count = counts[lane * digits + i];
      counts[lane * digits + i] = sum;
      sum += count;
    }
    barrier();
    const uint to = length - from;
    for (uint i = first; i < end; i++) {
      const K key = near_keys[from + i];
      const uint place = to + counts[digit_of(key, shift) * lanes + lane]++;
      near_keys[place] = key;
      WITH_VALUES(near_values[place] = near_values[from + i];)
    }
    from = to;
    barrier();
  }
<%- end %>

<%- define "shader split" %>
  const uint base = gl_SubgroupID * length;
  for (uint shift = 0; shift < 8 * <% .KeyBytes %>; shift += <% .Digit %>) {
    const uint own = lane < length ? digit_of(key, shift) : digits;
    uint place = 0, lesser = 0;
    for (uint digit = 0; digit < digits; digit++) {
      const uint earlier = subgroupExclusiveAdd(uint(own == digit));
      if (own == digit) place = min(lesser + earlier, length - 1);
      lesser += subgroupAdd(uint(own == digit));
    }
    if (lane < length) { near_keys[base + place] = key; WITH_VALUES(near_values[base + place] = value;) }
    subgroupBarrier();
    if (lane < length) { key = near_keys[base + lane]; WITH_VALUES(value = near_values[base + lane];) }
    subgroupBarrier();
  }
<%- end %>
