/* Sets a render thread up, makes remote calls across it, and frees it. */
#include "present/hosts/render_thread/render_thread.h"

void dip_render_thread_init(RenderThread *thread, dip_renderer *window)
{
    /* On demand, the window presents only for a new frame, a new fit or after being uncovered. */
    window->presenter->config.on_demand = true;
    *thread = (RenderThread){.window = window, .request.window = window->presenter->config.window};
    dip_lock_init(&thread->lock);
    dip_condition_init(&thread->answered);
    dip_render_thread_report(thread, DIP_OK);
}

void dip_frame_packet_free(const dip_renderer *renderer, FramePacket *packet)
{
    dip_record_free(renderer, &packet->record);
    dip_free(renderer, packet->released.items);
}

void dip_render_thread_free(RenderThread *thread)
{
    dip_frame_packet_free(thread->window, &thread->drawing);
    dip_frame_packet_free(thread->window, &thread->waiting);
    dip_event_queue_free(thread->window, &thread->events);
    dip_event_queue_free(thread->window, &thread->clipboard_calls);
    dip_condition_destroy(&thread->answered);
    dip_lock_destroy(&thread->lock);
}

void dip_render_thread_close(RenderThread *thread)
{
    dip_lock(&thread->lock);
    thread->closed = true;
    wake(thread->window);
    dip_unlock(&thread->lock);
}

dip_result dip_render_thread_call(RenderThread *thread, dip_renderer *engine, RemoteCall call)
{
    dip_lock(&thread->lock);
    thread->call = &call;
    wake(thread->window);
    while (thread->call)
        dip_condition_wait(&thread->answered, &thread->lock);
    dip_unlock(&thread->lock);
    if (call.result != DIP_OK)
        engine->error = call.error; /* The window's renderer has logged it. */
    return call.result;
}
