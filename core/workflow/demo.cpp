#include "workflow/demo.h"

#include "media/video_writer.h"
#include "workflow/demo_scene.h"
#include "workflow/workspace.h"

#include <QFile>

namespace uproar {

std::string demoProjectPath()
{
    return dataFolder() + "/demo.uproar";
}

Result<FilePair> prepareDemo(const Job& job)
{
    FilePair files{dataFolder() + "/Synthetic demo.mkv", dataFolder() + "/Synthetic demo.xml"};
    if (!QFile::exists(QString::fromStdString(files.chat)))
        UPROAR_CHECK(writeBilibiliXml(files.chat, syntheticChat({DemoScene::duration, 1.6, DemoScene::cues()})));
    if (QFile::exists(QString::fromStdString(files.video)))
        return files;

    DemoScene scene;
    const GeneratedVideo source{.width = DemoScene::size.width(),
                                .height = DemoScene::size.height(),
                                .framesPerSecond = 20,
                                .duration = DemoScene::duration,
                                .picture =
                                    [&scene](MediaTime time) {
                                        QImage& image = scene.pictureAt(time);
                                        return RgbPicture{image.bits(), image.width(), image.height(),
                                                          static_cast<int>(image.bytesPerLine())};
                                    },
                                .sound = DemoScene::soundAt};
    const Message stage = message("Generating the synthetic demo");
    const std::string partial = files.video + ".part";
    UPROAR_CHECK(writeVideo(partial, source,
                            {job.stop, [&](const Progress& progress) { job.report(stage, progress.fraction); }}));
    if (QFile file(QString::fromStdString(partial)); !file.rename(QString::fromStdString(files.video)))
        return failure("Could not save %1: %2", files.video, file.errorString().toStdString());
    return files;
}

} // namespace uproar
