target_sources(glconform_easygl_player PRIVATE display.c)
