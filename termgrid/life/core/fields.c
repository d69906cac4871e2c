/* Handing rules and finite fields to the kernels. choice.py describes the arguments. */

#include "core.h"

/* These two are converters for "O&". What they give points into the object's bytes. */
int parse_tree(PyObject *tuple, void *result)
{
    Tree *tree = result;
    PyObject *entries;
    if (!PyArg_ParseTuple(tuple, "SI", &entries, &tree->root))
        return false;
    tree->entries = (const uint32_t *)(void *)PyBytes_AS_STRING(entries);
    return true;
}

int parse_circuit(PyObject *bytes, void *result)
{
    char *gates;
    Py_ssize_t size;
    if (PyBytes_AsStringAndSize(bytes, &gates, &size) < 0)
        return false;
    *(Circuit *)result = (Circuit){(const uint8_t *)gates, (int)Py_MIN(size / 3, MOST_GATES)};
    return true;
}

/* Gets two arrays of rows, of which the first is `rim` larger all round, or else neither. */
static bool get_arrays(PyObject *objects[2], Py_buffer arrays[2], Py_ssize_t item, Py_ssize_t rim)
{
    Py_buffer *old = &arrays[0], *new = &arrays[1];
    if (PyObject_GetBuffer(objects[0], old, PyBUF_ND) < 0)
        return false;
    if (PyObject_GetBuffer(objects[1], new, PyBUF_ND | PyBUF_WRITABLE) == 0) {
        if (old->ndim == 2 && new->ndim == 2 && old->itemsize == item && new->itemsize == item
            && old->shape[0] == new->shape[0] + 2 * rim && old->shape[1] == new->shape[1] + 2 * rim)
            return true;
        PyErr_SetString(PyExc_ValueError, "the arrays do not match");
        PyBuffer_Release(new);
    }
    PyBuffer_Release(old);
    return false;
}

static void release(Py_buffer arrays[2])
{
    PyBuffer_Release(&arrays[0]);
    PyBuffer_Release(&arrays[1]);
}

static PyObject *core_step_words(PyObject *Py_UNUSED(self), PyObject *args)
{
    Circuit circuit;
    PyObject *objects[2];
    Py_buffer arrays[2];
    if (!PyArg_ParseTuple(args, "O&OO", parse_circuit, &circuit, &objects[0], &objects[1])
        || !get_arrays(objects, arrays, sizeof(Row), 0))
        return NULL;
    step_words(circuit, arrays[0].buf, arrays[1].buf, arrays[0].shape[0], arrays[0].shape[1]);
    release(arrays);
    Py_RETURN_NONE;
}

static PyObject *core_fill_rim(PyObject *Py_UNUSED(self), PyObject *args)
{
    PyObject *words;
    Py_buffer arrays[2];
    int width, wrap;
    if (!PyArg_ParseTuple(args, "Oip", &words, &width, &wrap)
        || !get_arrays((PyObject *[]){words, words}, arrays, sizeof(Row), 0))
        return NULL;
    Py_ssize_t across = arrays[0].shape[0] - 2, column = arrays[0].shape[1];
    bool fits = width > 0 && across == (width - 1) / 64 + 1 && column > 2;
    uint64_t hash = fits ? fill_rim(arrays[0].buf, across, column, width, wrap) : 0;
    release(arrays);
    return fits ? PyLong_FromUnsignedLongLong(hash) : PyErr_Format(PyExc_ValueError, "no field");
}

static PyObject *core_step_cells(PyObject *Py_UNUSED(self), PyObject *args)
{
    Tree tree;
    PyObject *objects[2];
    Py_buffer arrays[2];
    if (!PyArg_ParseTuple(args, "O&OO", parse_tree, &tree, &objects[0], &objects[1])
        || !get_arrays(objects, arrays, 1, 1))
        return NULL;
    step_cells(tree, arrays[0].buf, arrays[1].buf, arrays[1].shape[1], arrays[1].shape[0]);
    release(arrays);
    Py_RETURN_NONE;
}

PyMethodDef field_functions[] = {
    {"step_words", core_step_words, METH_VARARGS, NULL},
    {"fill_rim", core_fill_rim, METH_VARARGS, NULL},
    {"step_cells", core_step_cells, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};
