#pragma once

// Invented files in the layouts of other tools. They are here because moc cannot read these raw strings.

#include <string>

namespace uproar {

inline std::string elan(const std::string& slot, const std::string& tiers)
{
    return R"(<?xml version="1.0" encoding="UTF-8"?><ANNOTATION_DOCUMENT><HEADER TIME_UNITS="milliseconds">
            <MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/My%20videos/day%201.mp4" TIME_ORIGIN="1000"/><MEDIA_DESCRIPTOR MEDIA_URL="file:///a.wav"/></HEADER>
            <TIME_ORDER><TIME_SLOT TIME_SLOT_ID="ts1" TIME_VALUE="2000"/><TIME_SLOT TIME_SLOT_ID="ts2" )"
        + slot + "/></TIME_ORDER>" + tiers + "</ANNOTATION_DOCUMENT>";
}

inline const std::string elanTier
    = R"(<TIER TIER_ID="gestures"><ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a1" TIME_SLOT_REF1="ts1"
            TIME_SLOT_REF2="ts2"><ANNOTATION_VALUE>wave</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>)";

inline const std::string labelStudioTasks = R"([{"data": {"clip": "/data/upload/3/0a1b2c3d-show.mp4"}, "annotations": [
            {"completed_by": {"email": "ann@example.org"}, "result": [{"type": "timelinelabels", "value": {"ranges": [{"start": 26, "end": 50}], "timelinelabels": ["joke"]}}]},
            {"completed_by": 7, "result": []}, {"completed_by": 8, "was_cancelled": true, "result": []}]}])";

} // namespace uproar
