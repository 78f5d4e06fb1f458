/* Opens and closes the stages of a frame record. */
#include "core/record/compose/stages.h"
#include "core/record/compose/offscreens.h"

static void list_rects(Writer *writer, const Region *region)
{
    FrameRecord *record = writer->record;
    Range *dirty = &writer->stage.dirty;
    dirty->first = dirty->end = record->dirty_rects.count;
    writer->failed = writer->failed || !ARRAY_RESERVE(writer->renderer, record->dirty_rects,
                                                      dirty->first + dip_region_rect_limit(region));
    if (writer->failed)
        return;
    dirty->end += dip_region_rects(region, record->dirty_rects.items + dirty->first);
    record->dirty_rects.count = dirty->end;
}

static void park_objects(Writer *writer)
{
    FrameRecord *record = writer->record;
    size_t first = record_staged_objects(record);
    size_t count = record->objects.count - first;
    writer->failed = writer->failed ||
                     !ARRAY_RESERVE(writer->renderer, record->parked, record->parked.count + count);
    if (writer->failed || count == 0)
        return;
    memcpy(record->parked.items + record->parked.count, record->objects.items + first,
           count * sizeof(RenderObject));
    record->parked.count += count;
    record->objects.count = first;
}

static void unpark_objects(Writer *writer)
{
    FrameRecord *record = writer->record;
    size_t first = record_staged_objects(record);
    size_t count = record->parked.count - writer->stage.first_parked;
    writer->failed = writer->failed || !ARRAY_RESERVE(writer->renderer, record->objects,
                                                      record->objects.count + count);
    if (writer->failed || count == 0)
        return;
    RenderObject *objects = record->objects.items + first;
    memmove(objects + count, objects, (record->objects.count - first) * sizeof *objects);
    memcpy(objects, record->parked.items + writer->stage.first_parked, count * sizeof *objects);
    record->objects.count += count;
    record->parked.count -= count;
}

static void add_stage(Writer *writer, Stage stage)
{
    FrameRecord *record = writer->record;
    stage.objects = (Range){record_staged_objects(record), record->objects.count};
    Stage *added = writer->failed ? NULL : ARRAY_PUSH(writer->renderer, record->stages);
    writer->failed = !added;
    if (!added)
        return;
    *added = stage;
    if (stage.target.pixmap)
        dip_pixmap_retain(stage.target.pixmap);
}

OpenStage dip_stage_open(Writer *writer, const TextureState *target, const Region *region)
{
    dip_writer_close(writer);
    park_objects(writer);
    OpenStage outer = writer->stage;
    writer->stage = (OpenStage){.target = target,
                                .is_partial = region != NULL,
                                .first_parked = writer->record->parked.count,
                                .busy = writer->renderer->offscreens->busy};
    if (region)
        list_rects(writer, region);
    return outer;
}

void dip_stage_cut(Writer *writer)
{
    const OpenStage *open = &writer->stage;
    dip_writer_close(writer);
    unpark_objects(writer);
    if (writer->record->objects.count > record_staged_objects(writer->record))
        add_stage(writer, (Stage){.target = open->target ? *open->target : (TextureState){0},
                                  .is_partial = open->is_partial,
                                  .dirty = open->dirty});
    dip_offscreens_release(writer->renderer->offscreens, open->busy);
}

void dip_stage_close(Writer *writer, OpenStage outer)
{
    dip_stage_cut(writer);
    writer->stage = outer;
}

void dip_stage_filter(Writer *writer, const TextureState *target, const FilterPass *pass)
{
    FrameRecord *record = writer->record;
    dip_writer_close(writer);
    park_objects(writer);
    FilterPass *added = writer->failed ? NULL : ARRAY_PUSH(writer->renderer, record->filters);
    writer->failed = !added;
    if (!added)
        return;
    *added = *pass;
    add_stage(writer, (Stage){.target = *target, .filter = (uint32_t)record->filters.count});
}
