#include "epsg.hpp"

#include <algorithm>
#include <initializer_list>

namespace orrery::maps::epsg {
namespace {

constexpr int foot = 9002, survey_foot = 9003, british_foot = 9095;

bool is_among(int code, std::initializer_list<int> codes) {
  return std::ranges::find(codes, code) != codes.end();
}

}  // namespace

std::optional<double> metres_in(int unit) {
  switch (unit) {
    case 1025: return 0.001;
    case 1033: return 0.01;
    case 9001: return 1;
    case foot: return 0.3048;
    case survey_foot: return 1200.0 / 3937;
    case 9014: return 1.8288;
    case 9036: return 1000;
    case british_foot: return 0.3048007491;
    default: return {};
  }
}

VerticalAxis axis_of(int vertical_system) {
  const auto is = [&](std::initializer_list<int> codes) {
    return is_among(vertical_system, codes);
  };
  if (is({6130, 6131, 6132, 8050, 8228})) return {*metres_in(foot)};
  if (is({5614, 8051, 8897})) return {*metres_in(foot), true};
  if (is({5702, 6360, 8052, 10919})) return {*metres_in(survey_foot)};
  if (is({6358, 6359, 8053})) return {*metres_in(survey_foot), true};
  if (is({5754})) return {*metres_in(british_foot)};
  return {1, is({5336,  5612,  5706,  5715,  5734,  5739,  5789,  5831,  5861,  5862,
                 5863,  5864,  5865,  5866,  5867,  5873,  6357,  7976,  8358,  8378,
                 9287,  9288,  9672,  10150, 10151, 10349, 10364, 10370, 10371, 10372,
                 10373, 10374, 10375, 10376, 10377, 10378, 10379, 10547, 10548, 10549,
                 10550, 10551, 10552, 10649, 10650, 10678, 11450, 11451, 11454, 11455})};
}

// The oldest block of codes is mostly datums from before satellites, and the others mostly are not.
// So each list holds the exceptions.
bool system_is_like_wgs84(int geographic_system) {
  if (geographic_system / 1000 == 4) {
    return is_among(
        geographic_system,
        {4019, 4023, 4030, 4031, 4046, 4075, 4081, 4126, 4130, 4133, 4140, 4148, 4151, 4152,
         4163, 4166, 4167, 4170, 4171, 4172, 4173, 4176, 4180, 4189, 4190, 4258, 4269, 4283,
         4326, 4463, 4470, 4483, 4490, 4558, 4612, 4617, 4619, 4624, 4627, 4640, 4659, 4661,
         4667, 4669, 4670, 4674, 4686, 4687, 4693, 4694, 4702, 4737, 4742, 4747, 4749, 4755,
         4757, 4758, 4759, 4761, 4762, 4763, 4764, 4765, 4937, 4979});
  }
  return !is_among(
      geographic_system,
      {3819,  3821,  3906,  5132,  5228,  5229,  5233,  5451,  5464,  5467,  5524,  5527,
       5561,  5681,  6207,  6311,  6881,  6882,  6883,  6892,  6894,  7683,  8042,  8043,
       8351,  8428,  8694,  9248,  9251,  9253,  9403,  9474,  9475,  10158, 10249, 10252,
       10256, 10260, 10265, 10268, 10345, 10346, 10636, 10736, 10758, 10898});
}

bool datum_is_like_wgs84(int datum) {
  if (datum / 1000 == 6) {
    const bool is_itrf = (datum >= 6647 && datum <= 6656) || datum == 6896;
    return is_itrf || system_is_like_wgs84(datum - 2000);
  }
  return !is_among(datum,
                   {1024, 1025, 1031, 1037, 1044, 1045, 1046, 1048, 1052, 1053, 1055, 1070, 1071,
                    1072, 1074, 1075, 1077, 1081, 1111, 1112, 1135, 1136, 1137, 1138, 1139, 1157,
                    1158, 1159, 1188, 1189, 1201, 1207, 1217, 1257, 1258, 1259, 1286, 1332, 1337,
                    1346, 1347, 1348, 1349, 1350, 1359, 1360, 1379, 1393, 1396, 1413});
}

}  // namespace orrery::maps::epsg
