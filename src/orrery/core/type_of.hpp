// Declares `type_of` alone, for a header that leaves a type's description to one source file. That
// shortens the build of all that use the type. To call it for any other, include reflect.hpp.
//
//     extern template const Type& type_of<Health>();  // in the header, within namespace orrery
//     template const Type& type_of<Health>();         // in one source file
#pragma once

namespace orrery {

struct Type;

template <class T>
const Type& type_of();

}  // namespace orrery
