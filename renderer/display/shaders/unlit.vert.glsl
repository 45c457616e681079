vec4 ezd_vertex(vec4 position) {
    return ezd_Transform * position;
}
