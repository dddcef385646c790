<%/* Bitonic networks. The first step of each merge mirrors its block, so that every
     comparator points the same way, and those that reach past the end can be left out. */%>

<% define "bitonic" %>
  for (uint block = 2; block / 2 < length; block *= 2) {
    for (uint step = block / 2; step > 0; step /= 2) {
      const uint flip = step == block / 2 ? block - 1 : step;
      for (uint i = lane; i < length; i += lanes) {
        const uint other = i ^ flip;
        if (other > i && other < length && <% .Name %>_before(near_keys[other], near_keys[i], mask)) {
          const <% .Key %> key = near_keys[i];
          near_keys[i] = near_keys[other], near_keys[other] = key;
          <%- if .Pairs %>
          const <% .Value %> value = near_values[i];
          near_values[i] = near_values[other], near_values[other] = value;
          <%- end %>
        }
      }
      /* site: step barrier */ barrier(CLK_LOCAL_MEM_FENCE); /* end */
    }
  }
<%- end %>

<% define "shuffle" %>
  for (uint block = 2; block <= <% .Size %>; block *= 2) {
    for (uint step = block / 2; step > 0; step /= 2) {
      const uint flip = step == block / 2 ? block - 1 : step, other = lane ^ flip;
      const <% .Key %> other_key = sub_group_shuffle_xor(key, flip);
      const <% .Value %> other_value = <% if .Pairs %>sub_group_shuffle(value, other)<% else %>value<% end %>;
      const bool crossed = other > lane ? <% .Name %>_before(other_key, key, mask) : <% .Name %>_before(key, other_key, mask);
      if (crossed && max(lane, other) < length) key = other_key, value = other_value;
    }
  }
<%- end %>
