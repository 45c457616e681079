/* A device's lists of resources. */
#include "device/objects.h"

ez_status ezi_register(ez_device *device, ezi_resource *resource, const ezi_resource_type *type,
                       void *self) {
    ezi_resource **list = type->forget ? &device->holders : &device->resources;
    *resource = (ezi_resource){device, type, self, device->recovery, *list, list};
    if (*list) {
        (*list)->link = &resource->next;
    }
    *list = resource;
    ez_status status = type->restore && !device->gl->lost ? type->restore(self) : SUCCESS;
    if (status.code) {
        type->destroy(self);
    }
    return status;
}

void ezi_unregister(ezi_resource *resource) {
    if (resource->type->release) {
        resource->type->release(resource->self);
    }
    if (resource->next) {
        resource->next->link = resource->link;
    }
    *resource->link = resource->next;
}

void ezi_announce_destruction(const ezi_resource *resource) {
    for (ezi_resource *holder = resource->device->holders; holder; holder = holder->next) {
        holder->type->forget(holder->self, resource->self);
    }
}

/* Holders go first, because a sprite batch destroys its own buffers. */
void ezi_destroy_resources(ez_device *device) {
    while (device->holders || device->resources) {
        ezi_resource *first = device->holders ? device->holders : device->resources;
        first->type->destroy(first->self);
    }
}

static void release_list(ezi_resource *resource) {
    for (; resource; resource = resource->next) {
        if (resource->type->release) {
            resource->type->release(resource->self);
        }
    }
}

void ezi_release_resources(ez_device *device) {
    ezgl_texture_release(device->gl, &device->back_buffer);
    release_list(device->holders);
    release_list(device->resources);
}

ez_status ezi_restore_resources(ez_device *device) {
    EZ_TRY(ezgl_texture_create(device->gl, &device->back_buffer, NULL));
    for (ezi_resource *resource = device->resources; resource; resource = resource->next) {
        if (resource->recoverable && resource->type->restore) {
            EZ_TRY(resource->type->restore(resource->self));
        }
    }
    return SUCCESS;
}
