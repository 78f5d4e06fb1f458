/** @file
 * The library's version.
 *
 * A program that follows a release's manual keeps working with later releases. One breaks it only
 * where users gain, and CHANGELOG.md then gives the upgrade step. While the major number stays, a
 * program also runs with a later shared library without being built again.
 */
#ifndef DIPTYCH_VERSION_H
#define DIPTYCH_VERSION_H

#include "base.h"

/** @name The version of these headers
 * @{ */
#define DIP_VERSION_MAJOR 1 /**< Part of the shared library's name. */
#define DIP_VERSION_MINOR 1 /**< Goes up when something is added. */
#define DIP_VERSION_PATCH 0 /**< Goes up when something is only corrected. */
/** @} */

DIP_BEGIN_DECLS

/** The version of the library that is running, as in "1.0.0".
 * @fails Nothing. @ownership Lent for ever. @thread Any. */
DIP_API const char *dip_version_string(void);

DIP_END_DECLS
#endif
