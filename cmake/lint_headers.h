// Precompiled for clang-tidy, which otherwise spends most of its time parsing these anew for each file.

#include <QtCore/QCoreApplication>
#include <QtCore/QDir>
#include <QtCore/QJsonObject>
#include <QtCore/QThreadPool>
#include <QtWidgets/QBoxLayout>
#include <QtWidgets/QLabel>
#include <QtWidgets/QMenu>

#include <algorithm>
#include <chrono>
#include <expected>
#include <format>
#include <map>
#include <random>
#include <ranges>
#include <stop_token>
