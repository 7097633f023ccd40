package org.ibtwin.twin.internal.scenario.yaml;

import java.util.List;
import org.ibtwin.fabric.Notice;
import org.ibtwin.fabric.internal.Listing;
import org.ibtwin.formats.internal.Limits;
import org.ibtwin.twin.internal.scenario.Figure;

/**
 * What a study file says.
 *
 * @param title empty if neither it nor its scenario has one
 * @param variants the whole grid, in which the last axis changes fastest
 * @param figures those to show, or none if that is left to us
 */
public record StudyFile(
        String title,
        List<String> axes,
        List<Variant> variants,
        List<Long> seeds,
        List<Failures> failures,
        List<Figure> figures,
        List<Notice> notices) {
    public static final String TOO_MANY = "a study may have " + Listing.count(Limits.MAX_STUDY_RUNS, "run")
            + ", and this has more; split it, or vary less";
}
