package org.ibtwin.app.internal.layout;

/** A way to spread the switches of one part over the plane, anywhere, with a room of 1 each. */
interface Plane {
    Layout.Kind kind();

    void draw(Board board);
}
