#include <orrery/app/detail/sdl/audio.hpp>

#include <SDL.h>
#include <dlfcn.h>

namespace orrery {
namespace {

void ignore_message(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                    const char* /*format*/, ...) {}

/// With no sound card, ALSA prints a page about its configuration. SDL's error has the cause.
void silence_alsa() {
  using SetHandler = int (*)(decltype(&ignore_message));
  if (void* found = dlsym(RTLD_DEFAULT, "snd_lib_error_set_handler")) {
    reinterpret_cast<SetHandler>(found)(ignore_message);
  }
}

}  // namespace

Result<std::unique_ptr<AudioDevice>> AudioDevice::open(Mixer& mixer) {
  silence_alsa();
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

bool AudioDevice::is_lost() const { return SDL_GetAudioDeviceStatus(id_) == SDL_AUDIO_STOPPED; }

AudioDevice::~AudioDevice() {
  SDL_CloseAudioDevice(id_);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

}  // namespace orrery
