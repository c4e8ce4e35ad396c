#include <orrery/app/sdl/audio.hpp>

#include <SDL.h>

namespace orrery {

Result<std::unique_ptr<AudioDevice>> AudioDevice::open(Mixer& mixer) {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return Error{ErrorCode::unavailable, SDL_GetError()};
  SDL_AudioSpec wanted{};
  wanted.freq = mixer.rate();
  wanted.format = AUDIO_F32SYS;
  wanted.channels = 2;
  wanted.samples = 512;
  wanted.userdata = &mixer;
  wanted.callback = [](void* source, Uint8* bytes, int size) {
    static_cast<Mixer*>(source)->mix({reinterpret_cast<float*>(bytes), size / sizeof(float)});
  };
  // No change is allowed, so SDL converts for a device that wants another form.
  const SDL_AudioDeviceID id = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (id == 0) {
    Error error{ErrorCode::unavailable, SDL_GetError()};
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return error;
  }
  SDL_PauseAudioDevice(id, 0);
  return std::unique_ptr<AudioDevice>(new AudioDevice(id));
}

AudioDevice::~AudioDevice() {
  SDL_CloseAudioDevice(id_);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

}  // namespace orrery
