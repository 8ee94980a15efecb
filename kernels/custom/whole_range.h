// Goes before a user's kernel that asks about its range. A slow kernel is launched in parts along its last dimension,
// and these answer as one whole launch would. Since the kernel's arguments are the user's, the offset of a third
// dimension brings twice that dimension's length, plus its number.
static inline uint clview_last_axis(void) { return get_global_offset(2) % 2; }
static inline size_t clview_global_size(uint axis) {
  return axis == clview_last_axis() ? get_global_offset(2) / 2 : get_global_size(axis);
}
static inline size_t clview_global_id(uint axis) { return axis < 2 ? get_global_id(axis) : 0; }
static inline size_t clview_num_groups(uint axis) { return clview_global_size(axis) / get_local_size(axis); }
static inline size_t clview_group_id(uint axis) { return clview_global_id(axis) / get_local_size(axis); }

#undef get_global_size
#undef get_global_id
#undef get_num_groups
#undef get_group_id
#undef get_global_offset
#undef get_global_linear_id
#undef get_work_dim
#define get_global_size(axis) clview_global_size(axis)
#define get_global_id(axis) clview_global_id(axis)
#define get_num_groups(axis) clview_num_groups(axis)
#define get_group_id(axis) clview_group_id(axis)
#define get_global_offset(axis) ((size_t)0)
#define get_global_linear_id() (get_global_id(1) * get_global_size(0) + get_global_id(0))
#define get_work_dim() (clview_last_axis() + 1)
