/** @file
 * The library's version.
 *
 * A program written against one release builds and works with every later one. While the major
 * number stays, it also runs with a later shared library without being built again.
 */
#ifndef DIPTYCH_VERSION_H
#define DIPTYCH_VERSION_H

#include "base.h"

/** @name The version of these headers
 * @{ */
#define DIP_VERSION_MAJOR 1 /**< Part of the shared library's name. */
#define DIP_VERSION_MINOR 0 /**< Goes up when something is added. */
#define DIP_VERSION_PATCH 0 /**< Goes up when something is only corrected. */
/** @} */

DIP_BEGIN_DECLS

/** The version of the library that is running, as in "1.0.0".
 * @fails Nothing. @ownership Lent for ever. @thread Any. */
DIP_API const char *dip_version_string(void);

DIP_END_DECLS
#endif
