// volk comes as a source file.
#include <volk.c>
