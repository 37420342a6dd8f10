// ThreadSanitizer cannot see the locks inside Qt's own libraries. The `tsan` preset links this into every program, to
// tell it where those hand work from one thread to another. The linker's --wrap gives the names their meaning.

#include <QThreadPool>

#include <sanitizer/tsan_interface.h>

#define WRAP(symbol, Returned, name, ...)                                                                              \
    Returned real##name(__VA_ARGS__) asm("__real_" symbol);                                                            \
    Returned wrap##name(__VA_ARGS__) asm("__wrap_" symbol);                                                            \
    Returned wrap##name(__VA_ARGS__)

WRAP("_ZN11QThreadPool5startEP9QRunnablei", void, Start, QThreadPool* pool, QRunnable* work, int priority)
{
    __tsan_release(work);
    realStart(pool, QRunnable::create([pool, work] {
                  __tsan_acquire(work);
                  work->run();
                  delete work;
                  __tsan_release(pool);
              }),
              priority);
}

WRAP("_ZN11QThreadPool11waitForDoneE14QDeadlineTimer", bool, Wait, QThreadPool* pool, QDeadlineTimer deadline)
{
    const bool isDone = realWait(pool, deadline);
    __tsan_acquire(pool);
    return isDone;
}

WRAP("_ZN11QThreadPoolD1Ev", void, Destroy, QThreadPool* pool)
{
    realDestroy(pool);
    __tsan_acquire(pool);
}

WRAP(
    "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeExPKPKvPKPKcPKPKNS2_"
    "18QMetaTypeInterfaceE",
    bool, Invoke, QObject* receiver, void* slot, int type, qsizetype count, void* values, void* names, void* types)
{
    __tsan_release(receiver);
    return realInvoke(receiver, slot, type, count, values, names, types);
}

namespace {

const bool isListening = QInternal::registerCallback(QInternal::EventNotifyCallback, [](void** receiverAndEvent) {
    __tsan_acquire(receiverAndEvent[0]);
    return false;
});

} // namespace
