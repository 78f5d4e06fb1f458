/* Asks the Wayland compositor whether it has a seat. Without one, as on a kiosk with no input
 * devices, SDL before 2.30 follows a null pointer while its video starts:
 * https://github.com/libsdl-org/SDL/issues/8898
 *
 * libwayland is loaded at run time, so that building needs none of it. */
#include "present/hosts/sdl/wayland_seat.h"

#include "present/hosts/sdl/video.h"

enum {
    REQUEST_GET_REGISTRY = 1
};

typedef struct Wayland {
    void *(*connect)(const char *name);
    void (*disconnect)(void *display);
    int (*roundtrip)(void *display);
    void *(*construct)(void *proxy, uint32_t request, const void *interface, ...);
    int (*listen)(void *proxy, const void *listener, void *user);
    void (*destroy)(void *proxy);
    const void *registry_interface;
} Wayland;

/* The layout of wl_registry_listener. */
typedef struct RegistryListener {
    void (*added)(void *user, void *registry, uint32_t id, const char *interface, uint32_t version);
    void (*removed)(void *user, void *registry, uint32_t id);
} RegistryListener;

static bool find_all(void *library, Wayland *wayland)
{
    return dip_sdl_find_symbol(library, "wl_display_connect", &wayland->connect) &&
           dip_sdl_find_symbol(library, "wl_display_disconnect", &wayland->disconnect) &&
           dip_sdl_find_symbol(library, "wl_display_roundtrip", &wayland->roundtrip) &&
           dip_sdl_find_symbol(library, "wl_proxy_marshal_constructor", &wayland->construct) &&
           dip_sdl_find_symbol(library, "wl_proxy_add_listener", &wayland->listen) &&
           dip_sdl_find_symbol(library, "wl_proxy_destroy", &wayland->destroy) &&
           dip_sdl_find_symbol(library, "wl_registry_interface", &wayland->registry_interface);
}

static void note_seat(void *user, void *registry, uint32_t id, const char *interface,
                      uint32_t version)
{
    (void)registry, (void)id, (void)version;
    if (SDL_strcmp(interface, "wl_seat") == 0)
        *(bool *)user = true;
}

static void ignore_removal(void *user, void *registry, uint32_t id)
{
    (void)user, (void)registry, (void)id;
}

static bool answers_without_seat(const Wayland *wayland)
{
    static const RegistryListener listener = {note_seat, ignore_removal};
    void *display = wayland->connect(NULL);
    if (!display)
        return false;
    bool answered = false;
    bool has_seat = false;
    void *registry =
        wayland->construct(display, REQUEST_GET_REGISTRY, wayland->registry_interface, NULL);
    if (registry) {
        wayland->listen(registry, &listener, &has_seat);
        answered = wayland->roundtrip(display) >= 0;
        wayland->destroy(registry);
    }
    wayland->disconnect(display);
    return answered && !has_seat;
}

bool dip_sdl_wayland_would_crash(void)
{
    if (!dip_sdl_is_before_2_30())
        return false;
    /* An inherited socket serves one connection, which has to be SDL's. */
    if (SDL_getenv("WAYLAND_SOCKET"))
        return false;
    void *library = SDL_LoadObject("libwayland-client.so.0");
    if (!library)
        return false;
    Wayland wayland;
    bool lacks_seat = find_all(library, &wayland) && answers_without_seat(&wayland);
    SDL_UnloadObject(library);
    return lacks_seat;
}
